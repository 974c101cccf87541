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
      BLACKJACK_BACKUPS: /data/backups # or "off", or a folder on a second volume
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
