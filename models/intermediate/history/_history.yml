models:
  - name: int_crowdcast__earlier_builds
    description: >-
      One row per build so far and job or challenge that it left landmarks of, saying whether
      today's inputs hold the same job, and the same work as a whole.
