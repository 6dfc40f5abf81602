CREATE TABLE log AS
  SELECT f[1]::TIMESTAMP AS time, f[3] AS client_ip, f[4] AS url, f[5]::INT AS status, f[6] AS domain, f[9]::DECIMAL(12, 3) AS seconds
  FROM (SELECT split(line, chr(9)) AS f FROM read_csv('nginx_log.txt', auto_detect = false, header = false, sep = '|', quote = '', columns = {line: 'TEXT'}))
  WHERE len(f) = 9 AND f[5]::INT < 400;

-- Hive's average has four more places, rounded half up. DuckDB's is a double, so this one is worked out in whole numbers.
CREATE MACRO hive_avg(x) AS ((2 * (sum(x) * 10000000)::HUGEINT + count(x)) // (2 * count(x)))::DECIMAL(18, 0) * 0.0000001;

-- analysis: kept
SELECT 'log' AS name, count() AS kept FROM log;
-- analysis: top-urls
SELECT url, count() AS requests, row_number() OVER (ORDER BY count() DESC, url) AS rank FROM log GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: top-clients
SELECT client_ip, count() AS requests, row_number() OVER (ORDER BY count() DESC, client_ip) AS rank FROM log GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: statuses
SELECT status, count() AS requests, row_number() OVER (ORDER BY count() DESC, status) AS rank FROM log GROUP BY 1 ORDER BY rank;
-- analysis: requests-per-hour
SELECT date_trunc('hour', time) AS hour, count() AS requests FROM log GROUP BY 1 ORDER BY 1;
-- analysis: slowest-urls
SELECT *, row_number() OVER (ORDER BY response_time DESC, url) AS rank
FROM (SELECT url, hive_avg(seconds) AS response_time FROM log GROUP BY 1) ORDER BY rank LIMIT 10;
-- analysis: top-urls-per-domain
SELECT domain, url, count() AS requests, rank() OVER (PARTITION BY domain ORDER BY count() DESC) AS rank
FROM log GROUP BY 1, 2 QUALIFY rank <= 10 ORDER BY domain, rank, url;
