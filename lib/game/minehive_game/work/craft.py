from minehive_game.work.gather import Gather


class Craft(Gather):
    action = "craft"
    example = '{"item":"stone_pickaxe","count":1}'
    commands = ("craftRecipe", "givePlayer")
