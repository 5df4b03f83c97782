# The server, the bots and the shipped games. docs/deploy.md says how to run it.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/
RUN bash -c 'source scripts/packages.sh && need "${server_packages[@]}"'
COPY . .
RUN cmake -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
      -DTILEWIRE_TESTS=OFF -DTILEWIRE_VIEWER=OFF \
    && cmake --build /build --parallel "$(nproc)" \
    && cmake --install /build --component runtime --strip --prefix /installed

FROM ${BASE}
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends \
      libbox2d2 libcpp-httplib0.11 libfmt9 libpolyclipping22 libprometheus-cpp-core1.0 libprotobuf-lite32 \
      libpugixml1v5 libspdlog1.10 libssl3 libtomlplusplus3 libzstd1 zlib1g >/dev/null \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tilewire \
    && install -d -o tilewire /recordings
COPY --from=build /installed /usr/local

USER 10001:10001
# Off loopback the admin port gives only health and metrics, until TILEWIRE_ADMIN_TOKEN_FILE is set.
ENV TILEWIRE_GAME=tanks TILEWIRE_ADMIN=:9777 TILEWIRE_LOG_FORMAT=json
EXPOSE 7777/tcp 7777/udp 9777/tcp
HEALTHCHECK --interval=5s --timeout=5s --start-period=10s CMD ["tilewire-server", "health"]
ENTRYPOINT ["tilewire-server"]
CMD ["serve"]
