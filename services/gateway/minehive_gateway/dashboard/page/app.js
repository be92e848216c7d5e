// Starts the page: signs in, and draws the view that the address names.

import { followOtherTabs, session, signInWithCode } from './core/api.js'
import { patch } from './core/dom.js'
import { tendFeed } from './core/feed.js'
import { drawWith, redraw } from './core/frames.js'
import { loadDue, watching } from './core/live.js'
import { acceptDrops } from './map/draft.js'
import { botView } from './views/bot.js'
import { cooperationView } from './views/cooperation.js'
import { applyTheme, frame } from './views/frame.js'
import { goalsView } from './views/goals.js'
import { signInView } from './views/sign-in.js'
import { stockView } from './views/stock.js'
import { swarmView } from './views/swarm.js'
import { systemView } from './views/system.js'
import { toolsView } from './views/tools.js'
import { trustView } from './views/trust.js'

const LOOK_MS = 200

/** @type {import('./views/frame.js').Section[]} */
const SECTIONS = [
  { id: 'swarm', title: 'Swarm', view: (bot) => (bot ? botView(bot) : swarmView()) },
  { id: 'goals', title: 'Goals', view: goalsView },
  { id: 'stock', title: 'Stock', view: stockView },
  { id: 'cooperation', title: 'Cooperation', view: cooperationView },
  { id: 'trust', title: 'Trust', view: trustView },
  { id: 'tools', title: 'Tools', view: toolsView },
  { id: 'system', title: 'System', view: systemView },
]

function draw() {
  const [, id, name = ''] = /^#\/(\w+)(?:\/(\w+))?/.exec(location.hash) ?? []
  const section = SECTIONS.find((each) => each.id === id) ?? SECTIONS[0]
  const page = watching(() => (session.token ? frame(SECTIONS, section, name) : signInView()))
  patch(/** @type {Element} */ (document.getElementById('app')), page)
  tendFeed()
}

/** The code is after the #, which a browser sends nowhere, and leaves the address at once. */
async function followLink() {
  const code = /^#code=([\w-]+)/.exec(location.hash)?.[1]
  if (!code) return
  history.replaceState(null, '', location.pathname)
  await signInWithCode(code)
}

applyTheme()
followOtherTabs()
acceptDrops()
await followLink()
addEventListener('hashchange', async () => {
  await followLink()
  redraw()
  requestAnimationFrame(() => document.querySelector('main')?.focus({ preventScroll: true }))
  scrollTo(0, 0)
})
document.addEventListener('visibilitychange', tendFeed)
setInterval(loadDue, LOOK_MS)
drawWith(draw)
