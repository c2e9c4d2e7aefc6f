# A sender dies in the middle of a message of 16 to 128 KiB that has matched a receive. Releases crash here, as
# rxm-close-between-segments shows. Upstream's fix for that drops the message and tells nobody, so the receive never
# completes.
format: 1
title: A receive whose sender dies between two segments never completes
provider: rxm
status: unconfirmed
with-fixes: [rxm-close-drains-segments]
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep}
      - wait: connected
      - send: {to: ep, size: 128KiB}
      - signal: sent
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: greeting, endpoint: ep}
  - wait: greeting
  - receive: {name: long, endpoint: ep, size: 128KiB}
  - signal: connected
  - wait: sent
  - repeat: {times: 3, steps: [{poll: cq}]}
  - peer-dies: remote
  - repeat: {times: 12, steps: [{sleep: 150ms}, {poll: cq}]}
  - cancel: long
  - wait: long
expect:
  - kind: hang
    unless-fixed: close-fails-segments
