name: kmcore

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  server:
    <<: *confined
    build: .
    ports: ["${KMCORE_PUBLISH:-127.0.0.1:8000}:8000"]
    environment:
      KM_REDIS_URL: redis://redis:6379/0
      KM_AI_THREADS: ${KM_AI_THREADS:-2}
      # These are passed on if they are set in your shell or in .env.
      KM_API_KEYS:
      KM_RATE_LIMIT:
      KM_REQUIRE_API_KEY:
      KM_TRUSTED_PROXIES:
    networks: [default, store]
    depends_on:
      redis: {condition: service_healthy}
    stop_grace_period: 30s # so that running calls finish

  # It has no password, so it publishes no port and shares a network with the server alone.
  redis:
    <<: *confined
    image: redis:8.8
    user: redis
    # The image's own entry point loads modules, which a backup would then depend on.
    entrypoint: [redis-server]
    command: >-
      --protected-mode no --appendonly yes --appendfsync always --save ""
      --maxmemory 512mb --maxmemory-policy noeviction
    volumes: ["rooms:/data"]
    networks: [store]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 5m # to load a full append-only file

networks:
  store: {internal: true}

volumes:
  rooms:
