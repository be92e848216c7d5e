// From 1.20.5 a server can send a player on to another address, and leave cookies with them for it.

const TRANSFER_INTENT = 3
const MAX_COOKIE_BYTES = 5120
const MAX_COOKIES = 100

/**
 * @param {import('minecraft-protocol').Client} client not yet connected
 * @param {Orders.Transfer | null | undefined} arrivedBy the transfer that this login follows, with cookies in base64
 * @param {(transfer: Orders.Transfer) => void} onTransfer
 */
function followTransfers(client, arrivedBy, onTransfer) {
  const cookies = new Map(Object.entries(arrivedBy?.cookies ?? {}))
  if (arrivedBy) {
    const write = client.write.bind(client)
    client.write = (name, params) =>
      write(name, name === 'set_protocol' ? { ...params, nextState: TRANSFER_INTENT } : params)
  }
  client.on('store_cookie', ({ key, value }) => {
    const hasRoom = cookies.size < MAX_COOKIES || cookies.has(key)
    if (hasRoom && value.length <= MAX_COOKIE_BYTES) cookies.set(key, value.toString('base64'))
  })
  client.on('cookie_request', ({ cookie: key }) => {
    const value = cookies.get(key)
    client.write('cookie_response', { key, value: value === undefined ? undefined : Buffer.from(value, 'base64') })
  })
  client.on('transfer', ({ host, port }) => onTransfer({ host, port, cookies: Object.fromEntries(cookies) }))
}

module.exports = { followTransfers }
