# From the project's folder: docker compose -f deploy/compose.yaml up -d --build
FROM python:3.13-slim

WORKDIR /app
COPY pyproject.toml constraints.txt ./
COPY bot bot
RUN python -m venv /app/venv
RUN /app/venv/bin/pip install --quiet --no-cache-dir --only-binary :all: --constraint constraints.txt .
RUN install -d -o 10001 -g 10001 -m 700 /data

ENV BLACKJACK_DB=/data/blackjack.db
USER 10001:10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/app/venv/bin/blackjack-bot"]
