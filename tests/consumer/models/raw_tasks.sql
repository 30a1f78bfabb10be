select
    'batch-1' as batch,
    timestamptz '2024-03-01 00:10:00+00' + to_minutes(20 * number + {{ env_var('MINUTES_LATER', 0) }}) as finished
from range(300) as numbers (number)
