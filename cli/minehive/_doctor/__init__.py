"""The checks of `minehive doctor`. None of them installs or changes anything."""
