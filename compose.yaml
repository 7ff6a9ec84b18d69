services:
  fatebot:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose paths are for running outside a container.
      DATABASE_PATH: /data/fatebot.db
      BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  data:
