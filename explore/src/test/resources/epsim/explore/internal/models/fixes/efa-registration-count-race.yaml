# A domain counts its registrations with a plain increment. The count is only logged.
format: 1
title: Two threads register memory at the same time
provider: efa
version: 2.4.0
seeds: 50
setup:
  - domain: {name: dom}
threads:
  user:
    copies: 2
    steps:
      - buffer: {name: memory, size: 4KiB}
      - mr: {name: region, domain: dom, buffer: memory}
expect:
  - kind: data-race
    stack: [efa_mr_regattr]
    unless-fixed: 449aed920
