# Closing a receive context cancelled its receives with error entries, although a close must drop them silently. efa
# and shm had the context before 1.22.0. rxm got it later, so the fix is switched off here.
format: 1
title: A receive gets an error entry after its endpoint has closed
provider: rxm
version: 2.0.0
without-fixes: [srx-close-discards]
seeds: 20
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: cq}
  - receive: {name: rx, endpoint: ep}
  - close: ep
  - free: rx
  - poll: cq
expect:
  - kind: contract
    message: rule C8
    unless-fixed: srx-close-discards
