// The types that any file of the body may name. `Args`, `Reports` and `Orders` are written from Python's declarations
// by cli/generated_types.py, which also has tsc check that each declaration has its function.

type Point = Args.Position
type Items = Record<string, number>
type Task = import('./core/task').Task
/** `Body` is taken by the types of fetch. */
type BotBody = import('./body').Body
type Terrain = import('./world/terrain/terrain').Terrain
type State = import('./world/terrain/states').State
type Policy = import('./motion/policy').Policy
type Stop = import('./motion/exits').Stop
type Stride = import('./motion/exits').Stride
type Site = import('./skills/build/site').Site
type Colour = import('./senses/vision/colours').Colour
type Item = import('prismarine-item').Item
type Stack = import('./world/items/inventory').Stack
type Bot = import('mineflayer').Bot
type Entity = Bot['entity']
type Vec3 = import('vec3').Vec3

/** `Memo` is what the skill leaves for itself, besides its arguments, when it is interrupted. */
type Skill<Kind extends keyof Reports.Skills, Memo = unknown> = (
  task: TaskOf<Kind>,
  args: Args.Of[Kind] & Partial<Memo>,
) => Promise<string>

type TaskOf<Kind extends keyof Reports.Skills> = import('./core/skill-task').SkillTask<
  Reports.Skills[Kind]['result'],
  Reports.Skills[Kind]['code'],
  Args.Of[Kind]
>

/** For a helper that may fail in a way that not every skill declares. */
type TaskFailing<Code> = Task & {
  failure: (code: Code | Reports.CommonCode, text: string) => import('./core/task').Failure
}

type Query<Kind extends keyof Reports.Queries> = (task: Task, args: Args.Of[Kind]) => Promise<Reports.Queries[Kind]>

type Catalog = {
  skills: { [Kind in keyof Reports.Skills]: Skill<Kind> }
  queries: { [Kind in keyof Reports.Queries]: Query<Kind> }
}
