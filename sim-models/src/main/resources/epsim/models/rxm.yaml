# A generation is that of the tcp provider under rxm.
format: 1
repository: ofiwg/libfabric
latest: 2.6.0
main: 2.6.0
unmodelled-fixes: 8
releases:
  - {version: 1.13.2, covered: false}
  - {version: 1.14.0, generation: tcpx}
  - {version: 1.14.1, generation: tcpx}
  - {version: 1.15.0, generation: tcpx}
  - {version: 1.15.1, generation: tcpx}
  - {version: 1.15.2, generation: tcpx}
  - {version: 1.16.0, generation: tcpx}
  - {version: 1.16.1, generation: tcpx}
  - {version: 1.17.0, generation: tcpx}
  - {version: 1.17.1, generation: tcpx}
  - {version: 1.18.0, generation: xnet}
  - {version: 1.18.1, generation: xnet}
  - {version: 1.18.2, generation: xnet}
  - {version: 1.18.3, generation: xnet}
  - {version: 1.19.0, generation: xnet}
  - {version: 1.19.1, generation: xnet}
  - {version: 1.20.0, generation: xnet}
  - {version: 1.20.1, generation: xnet}
  - {version: 1.20.2, generation: xnet}
  - {version: 1.21.0, generation: xnet}
  - {version: 1.21.1, generation: xnet}
  - {version: 1.22.0, generation: xnet}
  - {version: 2.0.0, generation: xnet}
  - {version: 2.1.0, generation: xnet}
  - {version: 2.2.0, generation: xnet}
  - {version: 2.3.0, generation: xnet}
  - {version: 2.3.1, generation: xnet}
  - {version: 2.4.0, generation: xnet}
  - {version: 2.5.0, generation: xnet}
  - {version: 2.5.1, generation: xnet}
  - {version: 2.6.0, generation: xnet}
fixes:
  - id: util-mutexes
    commit: 599d5839b
    summary: The util objects' spinlocks become mutexes
    releases: [1.15.0]
    kind: change
  - id: tcp-close-halts-progress
    commit: 2949a500f
    summary: Close takes an endpoint out of reach of progress before it takes it apart
    releases: [1.15.0]
    generation: tcpx
  - id: rxm-cm-stale-event
    commit: b18adfd6c
    also: [86c650250]
    summary: The CM thread only peeks while it waits, and reads the event under the endpoint's lock
    releases: [1.15.0, 1.16.0]
  - id: util-cq-always-progresses
    commit: 1eff3d3e2
    summary: A CQ read drives progress even when entries are waiting
    releases: [1.16.0]
    kind: change
  - id: util-close-removes-events
    commit: c9df64659
    summary: The util code takes a closing endpoint's events out of its EQ, as tcpx did for itself
    releases: [1.18.0]
    kind: change
  - id: util-genlocks
    commit: 96f35fa29
    summary: The lock on a CQ's list of endpoints becomes one that a threading level can switch off
    releases: [1.20.0]
    kind: change
  - id: rxm-util-srx
    commit: 622a77315
    also: [b1f5e7101]
    summary: The util code's shared receive context replaces rxm's own receive queues
    releases: [2.0.0, 2.1.0]
    kind: change
  - id: rxm-auto-progress-data
    commit: 6db9ee1ca
    summary: The progress thread drives transfers as well as connections
    releases: [2.2.0]
    kind: change
  - id: close-leaves-cqs-first
    summary: Close takes the endpoint off its CQs' lists before it takes anything apart
    releases: []
    ours: true
  - id: progress-waits-for-enable
    summary: A CQ read skips an endpoint that has not been enabled
    releases: []
    ours: true
  - id: close-leaves-wait-objects
    summary: Close takes the endpoint's tcp queues out of its CQs' wait objects
    releases: []
    ours: true
  - id: busy-close-changes-nothing
    summary: Closing a domain or CQ that is in use returns -FI_EBUSY before it touches anything
    releases: []
    ours: true
  - id: srx-closed-once
    summary: The endpoint forgets its receive context, under its lock, before it frees it
    releases: []
    needs: [rxm-util-srx]
    ours: true
  - id: insert-locks-endpoints
    summary: Inserting an address locks the AV's list of endpoints, and each endpoint before it looks at it
    releases: []
    needs: [srx-closed-once]
    ours: true
  - id: close-ends-rendezvous
    summary: Closing a connection fails its long messages, and one that fails closes its memory region
    releases: []
    ours: true
  - id: rendezvous-checks-connection
    summary: A connection forgets its MSG endpoint before the flush, and a long receive fails without one
    releases: []
    ours: true
  - id: close-drops-requests
    summary: Closing a connection drops its rendezvous requests that no receive has matched
    releases: []
    ours: true
  - id: receive-resumes-all
    summary: Posting a buffer to tcp resumes every stalled connection of the domain, not only the first
    releases: []
    generation: xnet
    ours: true
