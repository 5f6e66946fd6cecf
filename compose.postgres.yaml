# Two shard processes on PostgreSQL: docker compose -f compose.postgres.yaml up -d --build
x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
  DATABASE_URL: postgresql://ragebot:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@db/ragebot
  SHARD_COUNT: "2"

x-bot: &bot
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env # but for the settings above, and SHARD_IDS
  volumes:
    - data:/data # Either shard may take a backup. It is compose.yaml's volume too, for copy-db.
  depends_on:
    db:
      condition: service_healthy

services:
  shard0:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0"
  shard1:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "1"
  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: ragebot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "ragebot"]
      interval: 5s
      retries: 20
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  postgres:
