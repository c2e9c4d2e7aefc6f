# shm's part of libfabric.yaml.
providers: []
fixes: []
