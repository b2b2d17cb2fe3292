# Grading on macOS and Windows: see docs/confinement.md.
# The image holds the solutions and the seed, so do not publish it.
FROM python:3.11-slim-bookworm AS system
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git libseccomp2 make \
    && rm -rf /var/lib/apt/lists/*

FROM system
COPY . /opt/pca-course
RUN PIP_NO_CACHE_DIR=1 make -C /opt/pca-course install
ENV PATH=/opt/pca-course/.venv/bin:$PATH
WORKDIR /course
CMD ["bash"]
