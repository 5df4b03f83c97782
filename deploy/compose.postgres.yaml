# Add this to compose.yaml, with a second -f, to keep the data in PostgreSQL in place of SQLite.
services:
  server:
    environment:
      TILEWIRE_STORE: postgres://tilewire@postgres/tilewire
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a password of your own}
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: tilewire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD to a password of your own}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tilewire]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  postgres:
