// Events as sentences. Those without an entry here are too frequent or too small for people.

import { briefly, place, spaced, terms } from './format.js'

/** @typedef {{party: string, text: string, isHeard: boolean}} Chat */
/** @typedef {{who?: string, text: string, status?: string, chat?: Chat}} Words */

/** @type {Partial<Record<Api.Event['type'], (data: Record<string, any>) => Words>>} */
const WORDS = {
  'agent.added': ({ agent }) => ({ who: agent, text: 'was added to the swarm.' }),
  'agent.removed': ({ agent }) => ({ who: agent, text: 'was removed.' }),
  'agent.state': ({ agent, state, reason }) => ({ who: agent, text: `is ${state}. ${reason}`, status: state }),
  'agent.heard': ({ agent, player, text }) => ({
    who: agent,
    text: `heard ${player} say: ${text}`,
    chat: { party: player, text, isHeard: true },
  }),
  'agent.said': ({ agent, player, text }) => ({
    who: agent,
    text: `said${player ? ` to ${player}` : ''}: ${text}`,
    chat: { party: player ? `To ${player}` : 'In the game', text, isHeard: false },
  }),
  'agent.acted': ({ agent, command, line = `!${command}`, status, text }) => ({
    who: agent,
    text: `ran ${line}. ${text}`,
    status,
  }),
  'agent.remarked': ({ agent, to, kind, text }) => ({
    who: agent,
    text: kind === 'end' ? `ended its talk with ${to}.` : `told ${to}: ${text}`,
  }),
  'agent.died': ({ agent, position, cause }) => ({
    who: agent,
    text: `died at ${place(position)}: ${cause}.`,
    status: 'failed',
  }),
  'agent.goal_ended': ({ agent, status, reason }) => ({ who: agent, text: `ended its own goal. ${reason}`, status }),
  'goal.accepted': (goal) => ({ text: `New goal: ${goal.text ?? briefly(goal.items)}.`, status: 'running' }),
  'goal.ended': ({ status, reason }) => ({ text: `Goal ${spaced(status)}. ${reason}`, status }),
  'step.ended': ({ agent, text, status, reason }) => ({
    who: agent,
    text: status === 'done' ? `finished: ${text}.` : `did not ${text}. ${reason}`,
    status,
  }),
  'hive.switched': ({ enabled }) => ({ text: `Hive mode was switched ${enabled ? 'on' : 'off'}.` }),
  'model.failed': ({ agent, detail }) => ({ who: agent, text: `A model call failed. ${detail}`, status: 'failed' }),
  'request.made': ({ sender, target, action, params }) => ({
    who: sender,
    text: `asked ${target}: ${action} ${terms(params)}`,
  }),
  'job.ended': ({ doer, action, status, reason }) => ({
    who: doer,
    text: `had a ${action} job: ${spaced(status)}. ${reason}`,
    status,
  }),
  'deal.proposed': ({ sender, target }) => ({ who: sender, text: `offered ${target} a deal.` }),
  'deal.ended': ({ sender, target, status }) => ({
    who: sender,
    text: `and ${target}: deal ${spaced(status)}.`,
    status,
  }),
  'vote.called': ({ topic, by }) => ({ text: `A vote on the ${topic} was called by ${by}.` }),
  'vote.ended': ({ topic, status, reason }) => ({ text: `The vote on the ${topic} ended. ${reason}`, status }),
  'codebook.grew': ({ version }) => ({ text: `The codebook grew to version ${version}.` }),
  'tool.called': ({ agent, tool, status, caller }) => ({
    who: agent,
    text: `${agent ? 'called' : 'Called'} ${tool} for ${caller.name}.`,
    status,
  }),
}

/**
 * @param {Api.Event} event
 * @returns {Words | undefined}
 */
export function describeEvent({ type, data }) {
  return Object.hasOwn(WORDS, type) ? WORDS[type]?.(data) : undefined
}
