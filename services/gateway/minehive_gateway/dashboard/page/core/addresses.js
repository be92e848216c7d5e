// The address of a route of the API.

/**
 * It is relative, so that a proxy may serve the gateway below any folder.
 * @param {keyof Api.Routes} route
 * @param {object} params those that the path does not name go in the query
 */
export function addressOf(route, params = {}) {
  let [, path] = route.split(' /')
  const query = new URLSearchParams()
  for (const [name, value] of Object.entries(params)) {
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, encodeURIComponent(value))
    else if (value !== undefined) query.set(name, value)
  }
  return query.size > 0 ? `${path}?${query}` : path
}
