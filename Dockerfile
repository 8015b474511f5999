# Any Debian or Ubuntu image will do that has Python 3.11 or later, with its headers and venv.
ARG BASE_IMAGE=python:3.13-slim

FROM ${BASE_IMAGE} AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_CONSTRAINT=/source/constraints.txt
WORKDIR /source
COPY constraints.txt ./
# The build tools get a venv of their own, since pip's isolated builds may ignore constraints.
RUN python3 -m venv /opt/kmcore && python3 -m venv /opt/build \
    && /opt/build/bin/pip install setuptools cython
COPY pyproject.toml setup.py MANIFEST.in README.md ./
COPY kmcore kmcore
COPY api api
COPY clients clients
RUN /opt/build/bin/pip wheel --no-build-isolation --no-deps --wheel-dir /wheels . \
    && /opt/kmcore/bin/pip install /wheels/*.whl

FROM build AS build-locust
RUN /opt/kmcore/bin/pip install "$(echo /wheels/*.whl)[load]"

FROM ${BASE_IMAGE} AS runtime
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data kmcore \
    && install --directory --owner kmcore --group kmcore /data
ENV PATH=/opt/kmcore/bin:$PATH
# By number, since Kubernetes can't tell from a name that it is not root.
USER 10001:10001

FROM runtime AS locust
COPY --from=build-locust /opt/kmcore /opt/kmcore
COPY --chown=10001:10001 bench /app/bench
COPY --chown=10001:10001 tools /app/tools
WORKDIR /app
EXPOSE 8089
ENTRYPOINT ["locust", "--locustfile", "bench/load/locustfile.py"]

# Last, so that it is what a plain build gives.
FROM runtime AS server
COPY --from=build /opt/kmcore /opt/kmcore
# :: is IPv4 and IPv6, or IPv4 alone where there is no IPv6.
ENV KM_HOST=:: KM_PORT=8000 KM_DATA_DIR=/data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python3", "-c", \
    "import http.client, os; \
    server = http.client.HTTPConnection('127.0.0.1', int(os.environ['KM_PORT'])); \
    server.request('GET', '/healthz'); \
    raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["kmserver"]
