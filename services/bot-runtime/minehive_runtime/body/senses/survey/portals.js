const { spot } = require('../../core/words')
const { PORTAL } = require('../../world/portals/sheets')
const { IN_PLACE, SIDES } = require('../../world/terrain/terrain')

/** A bot looks about this far for the site of a portal. */
const SITE_BLOCKS = 32

/**
 * The portals that the bot may enter, and what speaks against the others and against building one.
 * @param {Task} task
 * @param {string[]} blocks those that the survey is for
 */
async function surveyPortals(task, blocks) {
  if (!blocks.includes(PORTAL)) return {}
  const { portals } = task.body
  const nearby = await portals.nearby(task)
  const here = task.bot.entity.position.floored()
  const sites = [IN_PLACE, ...SIDES].map(([dx, dz]) => here.offset(dx * SITE_BLOCKS, 0, dz * SITE_BLOCKS))
  const barred = nearby.find((block) => portals.againstEntering(block))
  const ofStanding = barred ? `The portal at ${spot(barred)} ${portals.againstEntering(barred)}. ` : ''
  const hasSite = sites.some((site) => !portals.againstEntering(site))
  return {
    portals: nearby.filter((block) => !portals.againstEntering(block)),
    against_portal: hasSite ? '' : `${ofStanding}A new portal here ${portals.againstEntering(here)}.`,
  }
}

module.exports = { surveyPortals }
