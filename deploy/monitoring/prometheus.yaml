global:
  scrape_interval: 5s
scrape_configs:
  - job_name: tilewire
    static_configs:
      - targets: ["server:9777"]
