# Untested: this has never been built. From the checkout's root:
#     docker build --file deploy/Dockerfile --tag caro .
# Give settings when you run it:
#     docker run --env-file caro.env --publish 127.0.0.1:8000:8000 --volume caro:/data caro

FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
COPY . /source
RUN python -m venv /opt/caro && /opt/caro/bin/pip install --no-cache-dir /source

FROM python:3.11-slim-bookworm
COPY --from=build /opt/caro /opt/caro
RUN useradd --system caro && install --directory --owner=caro --mode=700 /data
USER caro
ENV PATH=/opt/caro/bin:$PATH CARO_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/api/health')"]
CMD ["caro", "serve", "--host", "0.0.0.0"]
