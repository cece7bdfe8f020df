#!/bin/sh
# Moves to the version that is checked out. The database is not touched until it is backed up.
set -eu
cd "$(dirname "$0")"

docker compose pull --ignore-buildable
docker compose build --pull
# Stopped first, so that the backup has every hand and no old worker meets the new tables.
docker compose stop server worker
if ! docker compose run --rm --no-deps backup before-upgrade; then
  docker compose start server worker
  echo "The backup failed, so nothing was upgraded." >&2
  exit 1
fi
# Made afresh, or they would keep the Caddyfile and the script that they started with.
docker compose up --detach --force-recreate --wait
