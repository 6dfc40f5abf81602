CREATE TABLE orders AS
  SELECT "Order Date"::DATE AS order_date, "Region" AS region, "City" AS city, "Customer" AS customer, "Revenue"::DECIMAL(18, 2) AS revenue
  FROM read_csv('orders.csv', header = true, quote = '"', escape = '"', all_varchar = true);

-- analysis: kept
SELECT 'orders' AS name, count() AS kept FROM orders;
-- analysis: region-by-total-revenue
SELECT region, sum(revenue) AS total_revenue, row_number() OVER (ORDER BY sum(revenue) DESC, region) AS rank FROM orders GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: total-revenue-over-order-date
SELECT order_date, sum(revenue) AS total_revenue FROM orders GROUP BY 1 ORDER BY 1;
-- analysis: top-revenue
SELECT customer, revenue, row_number() OVER (ORDER BY revenue DESC, customer) AS rank FROM orders ORDER BY rank LIMIT 10;
-- analysis: region-by-row-count
SELECT region, count() AS row_count, row_number() OVER (ORDER BY count() DESC, region) AS rank FROM orders GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: city-by-row-count
SELECT city, count() AS row_count, row_number() OVER (ORDER BY count() DESC, city) AS rank FROM orders GROUP BY 1 ORDER BY rank LIMIT 10;
-- analysis: top-revenue-per-region
SELECT region, customer, revenue, rank() OVER (PARTITION BY region ORDER BY revenue DESC) AS rank FROM orders QUALIFY rank <= 5 ORDER BY region, rank, customer;
