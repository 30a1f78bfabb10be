models:
  - name: sales
    columns:
      - name: amount
        data_tests:
          - crowdcast.within_forecast:
              name: only_the_broken_store_is_unusual
              arguments: {time_column: sold_on, group_by: [store]}
              config: {warn_if: "!= 1", error_if: "!= 1"}

sources:
  - name: planning
    tables:
      - name: plan
        config:
          meta: {external_location: plan.csv}
