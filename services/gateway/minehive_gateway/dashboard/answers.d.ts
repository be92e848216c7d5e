// The API's answers, as far as the page reads them. /openapi.json has them whole.

declare namespace Api {
  type Items = Record<string, number>
  type Position = { x: number; y: number; z: number }
  type Outcome = { status: string; text: string }
  type Event = { id: string; type: string; at: string; data: object }

  type Agent = {
    name: string
    state: string
    reason: string
    runtime: string | null
    coop_level: number
    position: Position | null
    health: number | null
    food: number | null
    inventory: Items
    action: string | null
    waiting: string
  }
  type Mode = { name: string; description: string; on: boolean; active: boolean; runs: number }
  type Command = { name: string; form: string; summary: string }
  type Runtime = { id: string; pid: number; agents: string[]; capacity?: number; draining?: boolean }

  type Tile = { world: string; x: number; z: number; rgb: string }
  type Figure = { name: string; world: string; position: Position; yaw: number; path: [number, number][] }
  type Scene = {
    cursor: string
    has_more: boolean
    is_partial?: boolean
    tiles: Tile[]
    bots: Figure[]
    players: Figure[]
  }
  type Claim = { holder: string; target: { kind: string; name: string; low: Position | null; high: Position | null } }

  type Step = Outcome & {
    id: string
    bot: string
    reason: string
    after: string[]
    estimate_seconds: number
    started_seconds: number | null
    ended_seconds: number | null
  }
  type Lot = { items: Items; place: string; position: Position | null; bot: string }
  type GoalSummary = {
    id: string
    status: string
    reason: string
    seconds: number
    model_calls: number
    items: Items
    achieved: Items
    missing: Items
    taken: Lot[]
    thrown_away: Items
    left: Lot[]
    unknown: Items
    agents: string[]
    player: string | null
    chest: Position | null
    site: Position | null
    near: Position | null
    keep: boolean
  }
  type Goal = GoalSummary & { plan: { revision: number; steps: Step[] } }

  type ModelCall = {
    number: number
    at: string
    trace: string
    agent: string | null
    purpose: string
    model: string
    news: string
    reply: string
    failure: string | null
    command: string | null
    outcome: Outcome | null
    prompt_tokens: number
    reply_tokens: number
    dollars: number | null
    seconds: number
  }
  type Transcript = ModelCall & { prompt: { role: string; content: string }[]; tools: string[] }
  type Spend = { calls: number; prompt_tokens: number; reply_tokens: number; dollars: number; unpriced_calls: number }
  type Budget = { setting: string; unit: string; limit: number; used: number }
  type Usage = { total: Spend; budgets: Budget[] } & Record<'agents' | 'goals' | 'models', Record<string, Spend>>

  type Dealing = { id: string; sender: string; target: string; status: string; reason: string; made_at: string }
  type Request = Dealing & {
    action: string
    params: Record<string, unknown>
    job: { status: string; reason: string } | null
  }
  type Deal = Dealing & {
    rounds: { by: string; give: string; want: string }[]
    obligations: (Outcome & { party: string; reason: string })[]
  }
  type Vote = {
    id: string
    topic: string
    options: string[]
    status: string
    reason: string
    totals: Record<string, number>
    winner: string | null
    caller: { name: string }
    ballots: { voter: string; option: string | null; reason: string; weight: number | null }[]
  }
  type Vocabulary = {
    version: number
    entries: { code: string; template: string; version: number }[]
    recent: { at: string; sender: string; target: string | null; sent_as: string; form: string }[]
  }

  type Reputation = { name: string; score: number; events: number; weight: number; shut_out: boolean }
  type Evidence = { at: string; observer: string; kind: string; items: Items; source: string; counts: number | null }
  type Explanation = Reputation & { text: string; by_observer: Record<string, number>; history: Evidence[] }

  type Tool = {
    name: string
    provider: string
    description: string
    modifies: boolean
    role: string
    command: string | null
    parameters: { properties?: Record<string, { description?: unknown }>; required?: string[] }
  }
  type ToolCall = Outcome & { at: string; tool: string; caller: { name: string }; agent: string | null }
}
