// Stand-in servers for the Python tests. It prints their ports, then a line for each login and each command.

const { playAuthMe, startStandIn } = require('./stand-in-server')

const FORGE = { forgeData: { mods: ['forge', 'create'].map((modId) => ({ modId, modmarker: '1' })), channels: [] } }
const tell = (news) => console.log(JSON.stringify(news))

/** Behind this proxy is a server of 1.21.4, which treats a player as their name says. */
async function playProxy(visit, elsewhere) {
  if (visit.version !== '1.21.4') return visit.kick("Unable to connect to hub: Outdated server! I'm still on 1.21.4")
  if (visit.name.startsWith('Auth')) return playAuthMe(visit, process.env.AUTHME_PASSWORD)
  if (visit.name !== 'Traveller') return visit.letIn()
  await visit.accept()
  visit.write('transfer', { host: 'localhost', port: elsewhere })
}

async function main() {
  const ports = {}
  async function serve(scene, script, status) {
    const server = await startStandIn((visit) => {
      tell({ scene, name: visit.name, intent: visit.handshake.nextState })
      visit.client.on('chat_command', ({ command }) => tell({ scene, name: visit.name, command }))
      script(visit)
    }, status)
    ports[scene] = server.port
  }
  const usual = { version: { name: '1.21.4', protocol: 769 } }
  await serve('open', (visit) => visit.letIn(), usual)
  await serve('proxy', (visit) => playProxy(visit, ports.open))
  await serve('authme', (visit) => playAuthMe(visit, process.env.AUTHME_PASSWORD), usual)
  await serve('whitelist', (visit) => visit.kick('You are not whitelisted on this server!'), usual)
  await serve('forge', (visit) => visit.client.socket.resetAndDestroy(), { ...usual, ...FORGE })
  tell(ports)
  process.stdin.on('end', () => process.exit()).resume()
}

main()
