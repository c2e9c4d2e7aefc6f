# The event that says "connected" is still unread when its endpoint closes.
format: 1
provider: tcp
version: 1.7.1
without-fixes: tcp-close-removes-events
seeds: 200
peers: [remote]
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - eq: {name: eq}
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}
  - connect: {endpoint: ep, to: remote}
  - shutdown: ep
  - close: ep
  - poll: {eq: eq}
expect:
  - {kind: use-after-free, stack: [ofi_eq_read], unless-fixed: tcp-close-removes-events}
