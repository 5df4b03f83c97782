# The server, the bots, the web client and the shipped games. docs/deploy.md says how to run it.
ARG BASE=debian:trixie-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.sh scripts/web.sh scripts/
RUN bash -c 'source scripts/packages.sh && source scripts/web.sh && need "${server_packages[@]}" && find_web_tools'
COPY . .
RUN bash -ec 'source scripts/packages.sh && source scripts/web.sh && build_web'
RUN cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
      -DTILEWIRE_TESTS=OFF -DTILEWIRE_VIEWER=OFF \
    && cmake --build build --parallel "$(nproc)" \
    && cmake --install build --component runtime --strip --prefix /installed
# Lists the packages that hold the programs' shared libraries. dpkg-shlibdeps needs a debian/control, even an empty one.
RUN mkdir debian && touch debian/control \
    && dpkg-shlibdeps -Tsubstvars /installed/bin/* \
    && sed -n 's/^shlibs:Depends=//p' substvars >/runtime-packages

FROM ${BASE}
COPY --from=build /runtime-packages /usr/local/share/tilewire/
# With ca-certificates, the bots can verify a server whose certificate comes from a public authority.
RUN apt-get update -qq \
    && apt-get satisfy -y -qq --no-install-recommends ca-certificates \
      "$(cat /usr/local/share/tilewire/runtime-packages)" >/dev/null \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin tilewire \
    && install -d -o tilewire /data /recordings
COPY --from=build /installed /usr/local

USER 10001:10001
# Off loopback the admin port gives only health and metrics, until TILEWIRE_ADMIN_TOKEN_FILE is set.
ENV TILEWIRE_GAME=tanks TILEWIRE_ADMIN=:9777 TILEWIRE_LOG_FORMAT=json
EXPOSE 7777/tcp 7777/udp 9777/tcp
HEALTHCHECK --interval=5s --timeout=5s --start-period=10s CMD ["tilewire-server", "health"]
ENTRYPOINT ["tilewire-server"]
CMD ["serve"]
