const assert = require('node:assert/strict')
const { describe, it } = require('node:test')
const { Vec3 } = require('vec3')
const { bestHeading, dangerOf } = require('../../services/bot-runtime/minehive_runtime/body/senses/volleys')

const shot = (start, end) => dangerOf(new Vec3(...start), new Vec3(...end).minus(new Vec3(...start)).unit())
const aim = (x, z) => ({ from: new Vec3(x, 0, z), weight: 1 })
const isCovered = (dangers, { from }) => bestHeading(dangers).dot(from) > 0

describe('a shield among blazes', () => {
  it('covers all that stand within half a circle, and else the most', () => {
    const front = [aim(1, 4), aim(4, 0), aim(1, -4)]
    assert.ok(front.every((each) => isCovered(front, each)))
    const around = [aim(-4, 0), aim(4, 0), aim(4, 1)]
    assert.deepEqual(
      around.map((each) => isCovered(around, each)),
      [false, true, true],
    )
  })

  it('turns from three that aim to one shot that will hit', () => {
    const hit = shot([-6, 1, 0], [0, 1, 0])
    assert.ok(isCovered([aim(4, 0), aim(4, 1), aim(4, -1), hit], hit))
  })

  it('faces away from a blaze whose shot comes down behind the head', () => {
    const plunging = shot([1, 7, 0], [-0.4, 2.1, 0])
    assert.ok(bestHeading([plunging]).x < -0.9)
  })

  it('stays down for a shot that goes wide or has passed', () => {
    assert.equal(shot([10, 1, 0], [0, 1, 3]), undefined)
    assert.equal(shot([2, 1, 0], [9, 1, 0]), undefined)
  })
})
