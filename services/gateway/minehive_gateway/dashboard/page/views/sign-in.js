import { session, signInWithToken } from '../core/api.js'
import { h } from '../core/dom.js'
import { brand } from './frame.js'
import { oneLineForm, withCode } from './widgets.js'

export function signInView() {
  const field = { type: 'password', placeholder: 'API token' }
  return h(
    'main.door',
    h(
      'div.card',
      brand(),
      h('h1', 'Sign in to your swarm'),
      session.complaint && h('p.complaint', { role: 'alert' }, session.complaint),
      h('p', withCode('Open the link that `minehive up` prints. `minehive dashboard` prints a new one.')),
      h('p.muted', withCode('Or paste the API token: `MINEHIVE_TOKEN`, or the file that `minehive up` names.')),
      oneLineForm({ label: 'API token', verb: 'Sign in', isMain: true, field }, signInWithToken),
    ),
  )
}
