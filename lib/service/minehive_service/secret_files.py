"""Secrets that come as files, as in the containers of docker-compose.yml."""

import os
import sys
from pathlib import Path

FOLDER_SETTING = "MINEHIVE_SECRETS_FOLDER"


def adopt_secret_files() -> None:
    """Each file in the folder is named after a setting, and counts where the environment has none."""
    if folder := os.environ.get(FOLDER_SETTING, "").strip():
        for file in Path(folder).glob("MINEHIVE_*"):
            if file.name.isidentifier() and not os.environ.get(file.name, "").strip():
                try:
                    os.environ[file.name] = file.read_text(encoding="utf-8-sig").strip()
                except (OSError, ValueError) as error:
                    cause = error.strerror if isinstance(error, OSError) else "it is not text in UTF-8"
                    sys.exit(f"Cannot read the secret {file}: {cause}.")
