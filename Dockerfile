FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --uid 1000 fatebot \
    && install -d -o fatebot -g fatebot /data

# Mount a volume at /data. There is no VOLUME line, since Railway refuses to build one.
USER fatebot
WORKDIR /data
ENV DATABASE_PATH=/data/fatebot.db
CMD ["fatebot"]
