// The rules for `require` and `import` in the project's JavaScript. Types that JSDoc names are not counted.

const BODY = '^services/bot-runtime/minehive_runtime/body/'

/** From the bottom up. A folder may need only those of the rows before its own. The body's root joins them all. */
const LAYERS = [
  ['core', 'client'],
  ['world'],
  ['hands'],
  ['motion'],
  ['senses'],
  ['skills'],
  ['reflexes', 'queries', 'sandbox'],
]

const layerRules = LAYERS.flatMap((layer, index) =>
  layer.map((folder) => ({
    name: `${folder}-needs-only-the-layers-below`,
    severity: 'error',
    from: { path: `${BODY}${folder}/` },
    to: { path: BODY, pathNot: `${BODY}(${[folder, ...LAYERS.slice(0, index).flat()].join('|')})/` },
  })),
)

module.exports = {
  forbidden: [
    { name: 'no-circles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'each-folder-of-the-body-is-in-a-layer',
      severity: 'error',
      from: { path: `${BODY}[^/]+/`, pathNot: `${BODY}(${LAYERS.flat().join('|')})/` },
      to: {},
    },
    ...layerRules,
  ],
  options: { includeOnly: '^(benchmarks|cli|services|tests|world)/' },
}
