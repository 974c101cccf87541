name: blackjack

services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    # Whatever .env says, the data has to be on the volume.
    environment:
      BLACKJACK_DB: /data/blackjack.db
      BLACKJACK_BACKUPS: /data/backups
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
