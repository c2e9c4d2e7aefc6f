# fi_ep_alias allocates a copy of the endpoint's struct. psmx3_ep_close sees that it is an alias, drops its reference to
# the endpoint and returns, without freeing the copy.
format: 1
title: Closing an alias of an endpoint leaks it
provider: psm3
status: unconfirmed
seeds: 10
setup:
  - open-cq: cq
  - open-endpoint: {name: ep, tx-cq: cq, rx-cq: cq}
  - open-alias: {name: alias, endpoint: ep}
  - close-endpoint: alias
expect:
  - kind: leak
    stack: [psmx3_ep_control]
    unless-fixed: alias-close-frees
