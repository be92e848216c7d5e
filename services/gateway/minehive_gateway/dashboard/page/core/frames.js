// Any change of state asks for a redraw. There is at most one a frame, and none in a hidden tab.

let draw = () => {}
let isDue = false

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage
  redraw()
}

export function redraw() {
  if (isDue) return
  isDue = true
  requestAnimationFrame(() => {
    isDue = false
    draw()
  })
}
