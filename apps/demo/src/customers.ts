import { addDays } from "./dates.js";
import { seededRandom } from "./random.js";

export interface Customer {
  id: string;
  name: string;
  tier: "enterprise" | "pro" | "free";
  status: "active" | "inactive";
  industry: string;
  country: string;
  seats: number;
  website: string;
  createdAt: string;
}

export interface CustomerDetails extends Customer {
  billingEmail: string;
  renewalDate: string;
}

const COUNT = 500;
// The lengths of these three lists share no factor, so cycling through them repeats no name.
const QUALITIES = ["Amber", "Bright", "Cobalt", "Granite", "Northern", "Silver", "Upper"];
const PLACES = "Bay Canyon Delta Forest Harbor Island Meadow Orchard Ridge Summit Valley".split(
  " ",
);
const INDUSTRIES =
  "Aerospace Analytics Energy Foods Healthcare Insurance Logistics Robotics Textiles".split(" ");
const COUNTRIES = ["US", "US", "US", "GB", "DE", "FR", "JP", "BR", "IN", "AU"];
const TIERS = ["enterprise", "pro", "pro", "free", "free"] as const;
const SEATS = { enterprise: [200, 5000], pro: [10, 199], free: [1, 9] } as const;

const random = seededRandom(2);

export const customers: Customer[] = Array.from({ length: COUNT }, (_, index) => {
  const cycle = (words: string[]) => words[index % words.length] as string;
  const industry = cycle(INDUSTRIES);
  const name = `${cycle(QUALITIES)} ${cycle(PLACES)} ${industry}`;
  const tier = random.pick(TIERS);
  const [fewestSeats, mostSeats] = SEATS[tier];
  return {
    id: `cus_${String(index + 1).padStart(4, "0")}`,
    name,
    tier,
    status: random.between(1, 8) === 1 ? "inactive" : "active",
    industry: industry.toLowerCase(),
    country: random.pick(COUNTRIES),
    seats: random.between(fewestSeats, mostSeats),
    website: `https://${name.replaceAll(" ", "-").toLowerCase()}.example.com`,
    createdAt: addDays("2019-01-01", index * 4 + random.between(0, 3)),
  };
});

const byId = new Map(customers.map((customer) => [customer.id, customer]));

export function getCustomerById(id: string): CustomerDetails | undefined {
  const customer = byId.get(id);
  return (
    customer && {
      ...customer,
      billingEmail: customer.website.replace("https://", "accounts@"),
      renewalDate: addDays(customer.createdAt.replace(/^\d+/, "2028"), -1),
    }
  );
}
