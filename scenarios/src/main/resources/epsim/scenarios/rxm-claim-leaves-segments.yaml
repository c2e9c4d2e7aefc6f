# From 1.18.0 to 1.22.0, each segment of a message that has no receive waits as a message of its own. A claim takes only
# the first, so its receive never completes, and closing the connection then fails on that unfinished receive. The util
# code's receive context keeps the segments together.
format: 1
title: Claiming a segmented message takes only its first segment
provider: rxm
version: 1.22.0
seeds: 20
peers:
  remote:
    steps:
      - send: {to: ep, size: 32KiB, tag: 1}
      - send: {to: ep, tag: 2}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: short, endpoint: ep, tag: 2}
  - wait: short
  - peek: {name: long, endpoint: ep, tag: 1, then: claim}
  - claim: {peek: long, size: 32KiB}
  - wait: long
expect:
  - kind: hang
    unless-fixed: rxm-util-srx
