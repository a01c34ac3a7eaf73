FROM python:3.13-slim AS build
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/cladewalk UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
# Dependencies come first, so that a change to the source does not install them again.
COPY pyproject.toml uv.lock ./
RUN pip install --no-cache-dir "uv==$(sed -n '/^name = "uv"/{n;p;}' uv.lock | cut -d '"' -f 2)" \
    && uv sync --locked --no-dev --extra postgresql --no-install-project
COPY . .
RUN uv sync --locked --no-dev --extra postgresql --no-editable

FROM python:3.13-slim
# The font is for Chinese, Japanese and Korean names in downloaded figures. Node.js and npm make SCORM packages.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk nodejs npm \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 cladewalk \
    && install -d -o cladewalk -m 700 /data
COPY --from=build /opt/cladewalk /opt/cladewalk
ENV PATH=/opt/cladewalk/bin:$PATH CLADEWALK_DATABASE_URL=sqlite:////data/cladewalk.sqlite3
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", \
    "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000, timeout=5); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["cladewalk", "serve", "--host", "0.0.0.0", "--port", "8000"]
