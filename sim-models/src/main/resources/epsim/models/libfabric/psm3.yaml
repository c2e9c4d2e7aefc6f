# psm3's part of libfabric.yaml.
providers:
  - name: psm3
    components: [psm3]
    covers: [{from: 1.22.0}]
    main: af8ddbe92
    revisions:
      - {commit: 4eef7b965, like: 1.22.0}
      - {commit: af8ddbe92, like: 2.6.0}

fixes:
  # Upstream's commits, oldest first.
  - id: nids-at-last-close
    component: psm3
    commit: b52c1c771
    also: [c81bcb557]
    summary: The table of local NICs gets a lock, and only the last endpoint's close frees it
    avoid: Close no endpoint while another thread connects one.
    releases: [2.2.0]

  # Our own fixes.
  - id: contexts-in-bounds
    component: psm3
    summary: The test gives message n the context in slot n - 1, so that it stays inside its array
    avoid: Keep each operation's context inside its array.
    releases: []
    ours: true
  - id: alias-close-frees
    component: psm3
    summary: Closing an alias of an endpoint frees the alias
    avoid: Make no alias of an endpoint, or keep one for as long as the endpoint lives.
    releases: []
    ours: true
