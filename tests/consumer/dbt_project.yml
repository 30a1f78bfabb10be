# A project that installs crowdcast as users do. It has `tasks` and `jobs` models of its own.
name: consumer
version: 1.0.0
profile: consumer

flags:
  send_anonymous_usage_stats: false

vars:
  crowdcast_tasks: "{{ ref('consumer', 'tasks') }}"
  crowdcast_jobs: "{{ source('planning', 'plan') }}"
  crowdcast_parquet: for_bi
  crowdcast_columns: {job_id: batch, submitted_at: finished}

# Such a config must not cost crowdcast its history.
models:
  crowdcast:
    marts:
      +materialized: table
