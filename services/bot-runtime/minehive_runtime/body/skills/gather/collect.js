const { haulAndReplant } = require('./farming')
const { prospect } = require('./prospect')

/** @type {Skill<'collect'>} */
function collect(task, job) {
  const { prospects, item, near } = job
  return prospects && item && near ? prospect(task, { ...job, item, near }) : haulAndReplant(task, job)
}

module.exports = { skills: { collect, collectWhole: collect } }
