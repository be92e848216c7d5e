"""Writes schematics as the building tools do. A building is its block states by y, z and x."""

import gzip
import io

from nbtlib import Byte, ByteArray, Compound, File, Int, List, LongArray, Short, String

from minehive_proto.world.block_states import parse_state

DATA_VERSION = Int(4189)


def packed(**tags):
    File(tags).write(stream := io.BytesIO())
    return gzip.compress(stream.getvalue())


def signed(value, bits):
    return value - (value >> bits - 1 << bits)


def flat(levels):
    return [state for level in levels for row in level for state in row]


def sides(levels):
    return {"Height": Short(len(levels)), "Length": Short(len(levels[0])), "Width": Short(len(levels[0][0]))}


def entry(text):
    state = parse_state(text)
    properties = Compound({key: String(value) for key, value in state.properties.items()})
    return Compound(Name=String(f"minecraft:{state.name}"), Properties=properties)


def sponge_blocks(levels):
    """Numbered from 120, so that some numbers take two bytes."""
    palette = {state: number for number, state in enumerate(dict.fromkeys(flat(levels)), 120)}
    numbers = map(palette.get, flat(levels))
    data = [part for n in numbers for part in ([n] if n < 128 else [signed(n & 127 | 128, 8), n >> 7])]
    return Compound({state: Int(number) for state, number in palette.items()}), ByteArray(data)


def sponge_2(levels, **more):
    palette, data = sponge_blocks(levels)
    return packed(
        **{"Version": Int(2), "DataVersion": DATA_VERSION, **sides(levels), **more}, Palette=palette, BlockData=data
    )


def sponge_3(levels):
    palette, data = sponge_blocks(levels)
    blocks = Compound(Palette=palette, Data=data)
    return packed(Schematic=Compound(Version=Int(3), DataVersion=DATA_VERSION, **sides(levels), Blocks=blocks))


def region(levels, corner):
    """Dragged backwards along y and z."""
    palette = list(dict.fromkeys(["air", *flat(levels)]))
    bits = max(2, (len(palette) - 1).bit_length())
    whole = sum(palette.index(state) << bits * place for place, state in enumerate(flat(levels)))
    longs = [signed(whole >> start & 2**64 - 1, 64) for start in range(0, bits * len(flat(levels)), 64)]
    (x, y, z), (height, length, width) = corner, sides(levels).values()
    return Compound(
        Position=Compound(x=Int(x), y=Int(y + height - 1), z=Int(z + length - 1)),
        Size=Compound(x=Int(width), y=Int(-height), z=Int(-length)),
        BlockStatePalette=List([*map(entry, palette)]),
        BlockStates=LongArray(longs),
    )


def litematica(levels, *more):
    """Further regions are given as levels and a corner."""
    regions = {str(number): region(*each) for number, each in enumerate([(levels, (0, 0, 0)), *more])}
    return packed(MinecraftDataVersion=DATA_VERSION, Regions=Compound(regions))


def structure(levels, nbt=None):
    """`nbt` has a block's own data, by its state."""
    palette = list(dict.fromkeys(flat(levels)))
    blocks = [
        Compound(pos=List[Int]([x, y, z]), state=Int(palette.index(state)), nbt=Compound((nbt or {}).get(state, {})))
        for y, level in enumerate(levels)
        for z, row in enumerate(level)
        for x, state in enumerate(row)
        if state != "structure_void"
    ]
    size = List[Int]([len(levels[0][0]), len(levels), len(levels[0])])
    return packed(
        DataVersion=DATA_VERSION, size=size, palette=List([*map(entry, palette)]), blocks=List[Compound](blocks)
    )


def mcedit(levels):
    """Its states are pairs of an id and a data value."""
    ids, values = (ByteArray([Byte(signed(pair[part], 8)) for pair in flat(levels)]) for part in (0, 1))
    return packed(Materials=String("Alpha"), **sides(levels), Blocks=ids, Data=values)
