# libfabric's releases, and the files with its providers and fixes. docs/extending.md explains the keys.
format: 1
repository: ofiwg/libfabric
latest: 2.6.0
latest-date: 2026-06-20
source-date: 2026-08-21
newer-releases: [{version: 2.7.0, date: 2026-09-18}]
older-releases: [
  1.0.0, 1.1.0, 1.1.1, 1.2.0, 1.3.0, 1.4.0, 1.4.1, 1.4.2, 1.5.0, 1.5.1, 1.5.2, 1.5.3, 1.5.4, 1.6.0,
  1.6.1]
releases: [
  1.6.2, 1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.9.0, 1.9.1, 1.10.0, 1.10.1, 1.11.0, 1.11.1, 1.11.2, 1.12.0,
  1.12.1, 1.13.0, 1.13.1, 1.13.2, 1.14.0, 1.14.1, 1.15.0, 1.15.1, 1.15.2, 1.16.0, 1.16.1, 1.17.0, 1.17.1,
  1.18.0, 1.18.1, 1.18.2, 1.18.3, 1.19.0, 1.19.1, 1.20.0, 1.20.1, 1.20.2, 1.21.0, 1.21.1, 1.22.0, 2.0.0,
  2.1.0, 2.2.0, 2.3.0, 2.3.1, 2.4.0, 2.5.0, 2.5.1, 2.6.0]

parts:
  - libfabric/util.yaml
  - libfabric/tcp.yaml
  - libfabric/rxm.yaml
  - libfabric/efa.yaml
  - libfabric/efa-direct.yaml
  - libfabric/shm.yaml
  - libfabric/psm3.yaml
