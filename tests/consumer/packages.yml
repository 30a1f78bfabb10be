packages:
  - git: "{{ env_var('CROWDCAST_REPOSITORY') }}"
    revision: main
    warn-unpinned: false
