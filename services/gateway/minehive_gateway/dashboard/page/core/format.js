// Values as people read them.

const NUMBER = new Intl.NumberFormat('en')
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' })
const DAY = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
})
const MOST_NAMED = 4

/** @param {number} value */
export function number(value) {
  return NUMBER.format(value)
}

/** @type {(count: number, noun: string) => string} */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`
}

/** @param {string} name such as `timed_out` */
export function spaced(name) {
  return name.replaceAll('_', ' ')
}

/** @param {Record<string, number>} counts */
export function items(counts) {
  const named = Object.entries(counts).map(([item, count]) => `${count} × ${spaced(item)}`)
  return named.join(', ') || 'nothing'
}

/** @param {Record<string, number>} counts */
export function sum(counts) {
  return Object.values(counts).reduce((all, count) => all + count, 0)
}

/** @param {Record<string, number>} counts */
export function briefly(counts) {
  const kinds = Object.keys(counts).length
  return kinds > MOST_NAMED ? `${plural(sum(counts), 'item')} of ${kinds} kinds` : items(counts)
}

/** @param {Record<string, unknown>} params of a request */
export function terms({ item, count, ...rest }) {
  const others = Object.entries(rest).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  )
  return [[count, item].filter(Boolean).join(' '), ...others].filter(Boolean).join(', ')
}

/** @param {Api.Place} position */
export function place({ x, y, z, dimension }) {
  return [x, y, z].map(Math.floor).join(', ') + (dimension ? ` in ${spaced(dimension)}` : '')
}

/** @param {number} amount */
export function dollars(amount) {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds)
  if (whole < 60) return `${seconds < 10 ? Number(seconds.toFixed(1)) : whole} s`
  const minutes = Math.floor(whole / 60)
  if (minutes < 60) return `${minutes} min${whole % 60 ? ` ${whole % 60} s` : ''}`
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`
}

/**
 * No finer than an estimate deserves.
 * @param {number} seconds
 */
export function roughly(seconds) {
  const step = seconds < 55 ? 10 : seconds < 3600 ? 60 : 600
  return `about ${duration(Math.max(1, Math.round(seconds / step)) * step)}`
}

/** @param {string} moment in ISO 8601 */
export function clock(moment) {
  const date = new Date(moment)
  return (date.toDateString() === new Date().toDateString() ? CLOCK : DAY).format(date)
}

/** @param {Pick<Api.Goal, 'status'>} goal */
export const isOpen = ({ status }) => status === 'running' || status === 'queued'

/** @param {string} id */
export const shortId = (id) => id.slice(0, 6)

/** @param {Api.GoalSummary} goal */
export function goalTitle(goal) {
  const title = goal.text ?? understood(goal)
  return title.charAt(0).toUpperCase() + title.slice(1)
}

/** @param {Api.GoalSummary} goal */
export function understood(goal) {
  const wanted = briefly(goal.items)
  const dimension = goal.dimension === 'overworld' ? undefined : (goal.dimension ?? undefined)
  const building = `a building of ${plural(sum(goal.items), 'block')}`
  if (goal.work) return goal.work + (dimension ? ` in ${spaced(dimension)}` : '')
  if (goal.site) return `${building} at ${place({ ...goal.site, dimension })}`
  if (goal.near) return `${building} near ${place({ ...goal.near, dimension })}`
  if (goal.in_chests) return `${wanted} into chests`
  if (goal.chest)
    return `${wanted} ${goal.keep ? 'kept in' : 'into'} the chest at ${place({ ...goal.chest, dimension })}`
  if (wanted === 'nothing') return 'a goal that was not understood'
  return goal.player ? `${wanted} for ${goal.player}` : wanted
}

/**
 * The smallest of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least))
  return power * ([1, 2, 5].find((factor) => power * factor >= least) ?? 10)
}
