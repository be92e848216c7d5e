name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # This runner has a Docker engine, so the suite also uses testcontainers and starts the real Compose stack.
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: docker info
      - run: ./check --all

  # To accept Minecraft's EULA (https://aka.ms/MinecraftEULA), set the repository variable MINECRAFT_EULA to TRUE.
  real-server:
    if: vars.MINECRAFT_EULA == 'TRUE'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        type: [VANILLA, PAPER]
    env:
      MINEHIVE_TEST_SERVER: 127.0.0.1:25565
      MINEHIVE_RCON: 127.0.0.1:25575
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Start a flat server
        env:
          EULA: ${{ vars.MINECRAFT_EULA }}
          TYPE: ${{ matrix.type }}
        # On the host's network, since Paper throttles logins that do not come from loopback.
        run: |
          RCON_PASSWORD=$(openssl rand -hex 24)
          export RCON_PASSWORD
          echo "::add-mask::$RCON_PASSWORD"
          echo "MINEHIVE_RCON_PASSWORD=$RCON_PASSWORD" >> "$GITHUB_ENV"
          docker run --detach --name server --network host -e EULA -e TYPE -e RCON_PASSWORD -e VERSION=1.21.4 \
            -e MEMORY=3G -e ONLINE_MODE=false -e SPAWN_PROTECTION=0 -e MAX_PLAYERS=100 -e VIEW_DISTANCE=6 \
            -e LEVEL_TYPE=minecraft:flat -e GENERATE_STRUCTURES=false itzg/minecraft-server:2026.9.1-java21
          timeout 600 sh -c 'until docker exec server rcon-cli list; do sleep 5; done'
      - run: uv run pytest -q tests/scenarios
      - if: failure()
        run: docker logs --tail 200 server

  launcher:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    env:
      MINEHIVE_OLLAMA_URL: "off"
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync --no-dev
      - if: runner.os != 'Windows'
        run: uv run --no-dev minehive run "3 stone_pickaxe" --seed 1 --json
      # Postgres refuses administrator rights, which the runner's account has.
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $password = ConvertTo-SecureString "Aa1!$([guid]::NewGuid())" -AsPlainText -Force
          New-LocalUser player -Password $password | Add-LocalGroupMember Users
          $data = (New-Item -ItemType Directory C:\minehive).FullName
          $python = & .venv\Scripts\python.exe -c "import sys; print(sys.base_prefix)"
          foreach ($folder in $data, $PWD.Path, $python) { icacls $folder /grant "player:(OI)(CI)M" /T /Q }
          @(
            "set MINEHIVE_HOME=$data\home", "set MINEHIVE_OLLAMA_URL=off", "set TEMP=$data", "set TMP=$data",
            "set APPDATA=$data", "set LOCALAPPDATA=$data", "set USERPROFILE=$data",
            "$PWD\.venv\Scripts\minehive.exe run `"3 stone_pickaxe`" --seed 1 --json > $data\output.txt 2>&1"
          ) | Set-Content "$data\run.cmd"
          $account = New-Object System.Management.Automation.PSCredential("player", $password)
          $run = Start-Process cmd.exe "/c $data\run.cmd" -Credential $account -LoadUserProfile -WorkingDirectory $data -PassThru
          $run.WaitForExit()
          Get-Content "$data\output.txt"
          if (-not (Select-String -Path "$data\output.txt" -Pattern '"success": ?true' -Quiet)) { exit 1 }
