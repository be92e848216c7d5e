// The types that any file of the world may name.
type Vec3 = import('vec3').Vec3
type ServerClient = import('minecraft-protocol').ServerClient
type Player = import('./player').Player
type World = import('./world').World
type Entity = import('./world').Entity
type Plugin = import('./host').Plugin
type DroppedItem = import('./dropped-item').DroppedItem
type Container = import('./blocks/containers').Container
type Rules = import('./game').Rules
type Box = import('./geometry').Box
type BlockState = import('./terrain/block-states').BlockState
type Terrain = import('./terrain/terrain').Terrain
type Random = import('./terrain/random').Random
type Held = import('./inventory/stacks').Held
type Stack = import('./inventory/stacks').Stack
type Slot = import('./inventory/menu').Slot
type Command = import('./commands/index').Command
type Reader = import('./commands/reader').Reader
type Mob = import('./mobs/mob').Mob
type Creature = import('./living/living').Creature
type UseRules = import('./uses').UseRules
type Text = import('./protocol/text').Text

// Libraries that ship no types.
declare module 'flying-squid'
declare module 'flying-squid/*'
declare module 'minecraft-data/data.js'
