# A Postgres to develop against, reachable only from this machine:
#
#   docker compose up -d --wait
#   export NODEROLL_DATABASE_URL=postgres://noderoll:noderoll@127.0.0.1:5432/noderoll
services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: noderoll
      POSTGRES_PASSWORD: noderoll
      POSTGRES_DB: noderoll
    ports:
      - "127.0.0.1:5432:5432"
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that initializes the data has only a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=noderoll]
      interval: 2s
      retries: 30

volumes:
  postgres:
