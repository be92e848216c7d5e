const { stackOf } = require('./stacks')

class RecipeBook {
  /** @type {Map<string, Rules['recipes']>} */
  #byIngredient = new Map()

  /** @param {Pick<Rules, 'recipes'>} rules */
  constructor({ recipes }) {
    for (const recipe of recipes) {
      for (const name of new Set((recipe.shape ?? recipe.ingredients ?? []).flat(2))) {
        const using = this.#byIngredient.get(name) ?? []
        this.#byIngredient.set(name, using)
        using.push(recipe)
      }
    }
  }

  /**
   * @param {Held[]} grid a square, row by row
   */
  resultOf(grid) {
    const names = grid.flatMap((stack) => stack?.name ?? [])
    if (names.length === 0) return null
    const rows = trimmed(grid)
    const mirrored = rows.map((row) => row.toReversed())
    const recipe = this.#byIngredient
      .get(names[0])
      ?.find(({ shape, ingredients = [] }) =>
        shape ? fitsShape(rows, shape) || fitsShape(mirrored, shape) : pairsOff(names, ingredients),
      )
    return recipe ? stackOf(recipe.result, recipe.count) : null
  }
}

/**
 * The names in the smallest rectangle that holds all of a grid's items.
 * @param {Held[]} grid
 */
function trimmed(grid) {
  const width = Math.sqrt(grid.length)
  const used = grid.flatMap((stack, index) => (stack ? [index] : []))
  const span = (/** @type {number[]} */ lines) =>
    Array.from({ length: Math.max(...lines) - Math.min(...lines) + 1 }, (_, i) => Math.min(...lines) + i)
  const columns = span(used.map((index) => index % width))
  return span(used.map((index) => Math.floor(index / width))).map((row) =>
    columns.map((column) => grid[row * width + column]?.name),
  )
}

/** @type {(rows: (string | undefined)[][], shape: string[][][]) => boolean} */
const fitsShape = (rows, shape) =>
  rows.length === shape.length &&
  rows[0].length === shape[0].length &&
  rows.every((row, y) => row.every((name, x) => (name ? shape[y][x].includes(name) : shape[y][x].length === 0)))

/**
 * Whether each item can stand for one of the ingredients, with none of either left over.
 * @param {string[]} names
 * @param {string[][]} ingredients
 * @returns {boolean}
 */
function pairsOff(names, ingredients) {
  if (names.length !== ingredients.length) return false
  if (names.length === 0) return true
  // Equal ingredients are interchangeable, so trying one of them is enough.
  const kinds = ingredients.map(String)
  return ingredients.some(
    (choices, i) =>
      kinds.indexOf(kinds[i]) === i &&
      choices.includes(names[0]) &&
      pairsOff(names.slice(1), ingredients.toSpliced(i, 1)),
  )
}

exports.RecipeBook = RecipeBook
