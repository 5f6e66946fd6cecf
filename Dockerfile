FROM python:3.11-slim

COPY . /src
RUN python -m venv /opt/ragebot \
    && /opt/ragebot/bin/pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && useradd --uid 10001 --home-dir /data ragebot \
    && install -d -o ragebot -m 700 /data

ENV PATH=/opt/ragebot/bin:$PATH PYTHONUNBUFFERED=1 HEALTH_FILE=/tmp/ragebot.health
USER ragebot
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["ragebot", "health"]
ENTRYPOINT ["ragebot"]
CMD ["run"]
