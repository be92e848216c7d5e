import { h } from '../core/dom.js'

const PATHS = {
  swarm: 'M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14',
  goals: 'M5 21V4h13l-3 4.5 3 4.5H5',
  stock: 'M3 8l9-5 9 5v8l-9 5-9-5zM3 8l9 5 9-5M12 13v8',
  file: 'M12 15V4M8 8l4-4 4 4M5 15v5h14v-5',
  help: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.3-1 .9-1 1.7M12 17h.01',
  cooperation: 'M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4',
  trust: 'M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM9 12l2 2 4-4',
  tools: 'M3 9h18v11H3zM8 9V5h8v4M3 14h18M12 13v3',
  system: 'M4 4h16v7H4zM4 13h16v7H4zM8 7.5h.01M8 16.5h.01',
  stop: 'M7 7h10v10H7z',
  theme: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18v18M12 8h4M12 12h5M12 16h4',
  leave: 'M10 4H5v16h5M10 12h10M16 8l4 4-4 4',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  close: 'M6 6l12 12M18 6L6 18',
  back: 'M14 6l-6 6 6 6',
}

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': true }, h('path', { d: PATHS[name] }))
}

/** @type {(name: IconName, label: string, onclick: () => void) => import('../core/dom.js').Child} */
export function iconButton(name, label, onclick) {
  return h('button.quiet.square', { key: label, 'aria-label': label, title: label, onclick }, icon(name))
}
