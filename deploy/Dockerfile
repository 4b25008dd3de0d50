# From the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm
ENV PYTHONUNBUFFERED=1 TIENLEN_DATA=/data
COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && useradd --system tienlen && install -d -o tienlen /data
USER tienlen
VOLUME /data
EXPOSE 8000
CMD ["tienlen", "serve", "--host", "0.0.0.0"]
