FROM python:3.11-slim

RUN useradd --system --uid 10001 --user-group --home-dir /data upcard \
    && install -d -o upcard -g upcard -m 700 /data

RUN --mount=type=bind,target=/source pip install --no-cache-dir "/source[postgres]"

ENV UPCARD_DATA=/data PYTHONUNBUFFERED=1
USER upcard
WORKDIR /data
EXPOSE 8000
CMD ["upcard", "serve", "--lan"]
